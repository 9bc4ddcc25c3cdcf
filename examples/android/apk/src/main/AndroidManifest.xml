<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <application android:label="Maodian" android:theme="@style/Theme.AppCompat.NoActionBar"
               android:enableOnBackInvokedCallback="false">
    <!-- Android restarts the game for any change that configChanges leaves out, such as a gamepad being connected. -->
    <activity android:name="com.google.androidgamesdk.GameActivity" android:exported="true"
              android:screenOrientation="sensorLandscape" android:windowSoftInputMode="adjustNothing"
              android:configChanges="colorMode|density|fontScale|fontWeightAdjustment|grammaticalGender|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode">
      <meta-data android:name="android.app.lib_name" android:value="example_android"/>
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>
  </application>
</manifest>
